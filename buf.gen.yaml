version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: src/gen
    strategy: all
    opt: [target=ts, import_extension=js, erasable_syntax=true, json_types=true]
  - local: [node, --import, tsx, codegen/plugin.ts]
    out: src/gen
    strategy: all
    opt: [target=ts, import_extension=js]
