/** The inspector's samples, in the order of their buttons, and a text that shows once each has been read. */
export const SAMPLE_TEXTS = {
  "Training logs": "eval/accuracy",
  "Detection shard": "road_0000.jpg",
  SavedModel: "serving_default",
  "NaN dump": "log_probabilities = tf.math.log(probabilities)",
  "XLA module": "xla_step.py:",
  Profile: "Self µs",
  "Trace stream": "hidden/MatMul",
};
