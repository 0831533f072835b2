import { createRegistry } from "@bufbuild/protobuf";
import * as wkt from "@bufbuild/protobuf/wkt";
import { globSync } from "tinyglobby";
import { root } from "./helpers.js";

const entries = globSync("**/*.ts", { cwd: `${root}/src/gen/schema` }).map((path) => path.slice(0, -3));
const modules = await Promise.all(entries.map((entry) => import(/* @vite-ignore */ `tfproto/schema/${entry}`)));

/** Every descriptor that the package exports, and the well-known types. */
export const shipped = createRegistry(...[wkt, ...modules].flatMap(Object.values).filter((value) => value.typeName));

export const schemaOf = (type) => shipped.getMessage(type.typeName);
