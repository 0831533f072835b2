// Loaded on demand through this file, so that the bundler keeps the rarely used schemas out of every start.
export * from "@bufbuild/protobuf/wkt";
