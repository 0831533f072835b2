// The keras_metadata.pb of a SavedModel that Keras 2 wrote: each layer's configuration, as JSON.
import { allPass } from "../../fit/fit.js";
import { SavedMetadata } from "../../gen/tensorflow/python/keras/protobuf/saved_metadata_mini.js";
import { countsText, plural } from "../../text/words.js";
import { type Kind, type KnownType, sureIf, tally } from "./contract.js";

/** `objects` counts the layers, models and metrics by Keras's identifier, such as `_tf_keras_layer`. */
type Summary = { kind: "keras-metadata"; nodes: number; objects: Record<string, number> };

const savedMetadata: KnownType<SavedMetadata, Summary> = {
  type: SavedMetadata,
  description: "the Keras metadata of a SavedModel",
  weigh: ({ nodes }) =>
    sureIf(
      allPass(nodes, ({ nodePath, identifier }) => nodePath.startsWith("root") && identifier.startsWith("_tf_keras")),
    ),
  summarize: ({ nodes }) => ({
    kind: "keras-metadata",
    nodes: nodes.length,
    objects: tally(nodes.map(({ identifier }) => identifier)),
  }),
};

export const kerasMetadata: Kind<"keras-metadata", Summary> = {
  name: "keras-metadata",
  types: [savedMetadata],
  outline: ({ nodes, objects }) => [{ title: `${plural(nodes, "object")}: ${countsText(objects)}` }],
};
