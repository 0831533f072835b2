import { everyClassFor, messageTypeNames, testMessageProperties } from "../support/message-properties.js";

testMessageProperties(await Promise.all(messageTypeNames.map(everyClassFor)), 100);
