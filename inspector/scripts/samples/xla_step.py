"""Compiles a training step of the chord model with JAX, whose instructions name the user's own source lines."""
import jax
import jax.numpy as jnp

from anonymous import folder

jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")


def dense(layer, x):
    return x @ layer["kernel"] + layer["bias"]


def loss_of(params, levels, roots):
    hidden = jax.nn.relu(dense(params["hidden"], levels))
    log_probabilities = jax.nn.log_softmax(dense(params["output"], hidden))
    targets = jax.nn.one_hot(roots, log_probabilities.shape[1])
    return -jnp.mean(jnp.sum(targets * log_probabilities, axis=1))


@jax.jit
def train_step(params, levels, roots):
    loss, gradients = jax.value_and_grad(loss_of)(params, levels, roots)
    return loss, jax.tree.map(lambda value, gradient: value - 0.02 * gradient, params, gradients)


params = {
    name: {"kernel": jnp.zeros(shape), "bias": jnp.zeros(shape[1])}
    for name, shape in [("hidden", (96, 32)), ("output", (32, 12))]
}
compiled = train_step.lower(params, jnp.zeros((128, 96)), jnp.zeros(128, int)).compile()
(module,) = compiled.runtime_executable().hlo_modules()
(folder("xla") / "train_step.hlo.pb").write_bytes(module.as_serialized_hlo_module_proto())
