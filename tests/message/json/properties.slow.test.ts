import { allClasses } from "../../support/classes.js";
import { testJsonProperties } from "../../support/json-properties.js";

testJsonProperties(await allClasses(), 4);
