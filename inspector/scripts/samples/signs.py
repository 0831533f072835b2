"""Draws road scenes, and writes them as a shard in the Object Detection API's layout."""
import numpy as np
import tensorflow as tf

from anonymous import folder

WIDTH, HEIGHT = 256, 192
SCENES = 24
# Scenes are drawn larger and then shrunk, which smooths their edges.
ZOOM = 3
RED, BLUE, YELLOW, WHITE, BLACK = (200, 30, 40), (25, 85, 185), (250, 200, 30), (245, 245, 245), (30, 30, 30)

random = np.random.default_rng(4)
Y, X = np.mgrid[: HEIGHT * ZOOM, : WIDTH * ZOOM] / ZOOM


def triangle(x, y):
    """Points up. Like each sign, it fills the square from -1 to 1."""
    return (y < 1) & (abs(x) < (y + 1) / 2)


# Each class's layers, from the back, as a mask and a colour.
SIGNS = {
    "no entry": lambda x, y: [(np.hypot(x, y) < 1, RED), ((abs(x) < 0.7) & (abs(y) < 0.18), WHITE)],
    "yield": lambda x, y: [(triangle(x, -y), RED), (triangle(x / 0.55, -y / 0.55 - 0.3), WHITE)],
    "ahead only": lambda x, y: [
        (np.hypot(x, y) < 1, BLUE),
        (triangle(x / 0.45, y / 0.3 + 1.4) | (abs(x) < 0.14) & (abs(y - 0.25) < 0.45), WHITE),
    ],
    "priority road": lambda x, y: [
        (abs(x) + abs(y) < size, color) for size, color in [(1, BLACK), (0.92, WHITE), (0.6, YELLOW)]
    ],
}


def draw_landscape(horizon):
    sky = random.uniform((70, 130, 200), (130, 170, 240))
    scene = sky + (Y / horizon)[..., None] * ((225, 232, 240) - sky)
    for height, color in [(22, (125, 150, 165)), (9, (85, 130, 100))]:
        scene[Y > horizon - height * (1 + 0.6 * np.sin(X / random.uniform(20, 50) + random.uniform(0, 6)))] = color
    scene[Y > horizon] = random.uniform((90, 135, 60), (150, 160, 80))
    depth = np.maximum(Y - horizon, 0)
    across = abs(X - WIDTH / 2 - random.uniform(-0.3, 0.3) * depth)
    scene[across < depth * 0.9] = (85, 88, 95)
    scene[(across < depth * 0.03) & (np.sin(7 * np.log1p(depth)) > 0)] = WHITE
    return scene


def draw_sign(scene, name, horizon, side):
    """Stands a sign beside the road, and returns its box as fractions of the picture."""
    radius = random.uniform(13, 25)
    x, foot = WIDTH / 2 + side * radius * random.uniform(3, 3.9), horizon + radius * 2
    y = foot - radius * 3.6
    scene[(abs(X - x) < radius / 12) & (Y > y) & (Y < foot)] = (150, 152, 158)
    for mask, color in SIGNS[name]((X - x) / radius, (Y - y) / radius):
        scene[mask] = color
    return (x - radius) / WIDTH, (y - radius) / HEIGHT, (x + radius) / WIDTH, (y + radius) / HEIGHT


def feature(values):
    if isinstance(values[0], bytes):
        return {"bytes_list": {"value": values}}
    return {"int64_list" if isinstance(values[0], int) else "float_list": {"value": values}}


def make_example(number):
    horizon = random.uniform(95, 120)
    scene = draw_landscape(horizon)
    sides = [(-1, 1), (1,), (-1, 1), (-1,)][random.integers(4)]
    classes = random.choice(len(SIGNS), len(sides), replace=False).tolist()
    names = [list(SIGNS)[index] for index in classes]
    boxes = [draw_sign(scene, name, horizon, side) for name, side in zip(names, sides)]
    pixels = scene.reshape(HEIGHT, ZOOM, WIDTH, ZOOM, 3).mean(axis=(1, 3)).astype(np.uint8)
    row = {
        "image/encoded": [tf.io.encode_jpeg(pixels, quality=75, optimize_size=True).numpy()],
        "image/format": [b"jpeg"],
        "image/filename": [b"road_%04d.jpg" % number],
        "image/width": [WIDTH],
        "image/height": [HEIGHT],
        "image/object/class/label": [index + 1 for index in classes],
        "image/object/class/text": [name.encode() for name in names],
    }
    for edge, values in zip(["xmin", "ymin", "xmax", "ymax"], zip(*boxes)):
        row[f"image/object/bbox/{edge}"] = values
    return tf.train.Example(features={"feature": {key: feature(values) for key, values in row.items()}})


with tf.io.TFRecordWriter(str(folder("signs") / "signs-00000-of-00001.tfrecord")) as writer:
    for number in range(SCENES):
        writer.write(make_example(number).SerializeToString(deterministic=True))
