/**
 * Classes for your own Protobuf-ES descriptors. The package's descriptors are in `tfproto/schema/xla`, and so on.
 * @module tfproto/schema
 */
export { fromSchema } from "./from-schema.js";
