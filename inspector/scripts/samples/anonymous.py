"""Keeps the machine that makes the samples out of them."""
import re
import socket
import sys
import sysconfig
from pathlib import Path

HOST = "trainer"
FOLDERS = [f"{Path(__file__).resolve().parent}/", f"{Path(sysconfig.get_path('purelib')).parent}/"]


def folder(name):
    """A new folder among the samples."""
    path = Path(sys.argv[1], name)
    path.mkdir(parents=True)
    return path


def scrub_text(text):
    for prefix in FOLDERS:
        text = text.replace(prefix, "")
    # AutoGraph's temporary files have random names.
    text = re.sub(r".*/__autograph_generated_file\w*", "__autograph_generated_file", text)
    return HOST if text == socket.gethostname() else text


def scrub(message):
    """Makes every path in a message relative, and replaces the host's name."""
    for field, value in message.ListFields():
        repeated = field.label == field.LABEL_REPEATED
        if field.type == field.TYPE_STRING and repeated:
            value[:] = [scrub_text(text) for text in value]
        elif field.type == field.TYPE_STRING:
            setattr(message, field.name, scrub_text(value))
        elif field.type == field.TYPE_MESSAGE:
            children = value.values() if field.message_type.GetOptions().map_entry else value if repeated else [value]
            for child in children:
                if hasattr(child, "ListFields"):
                    scrub(child)
    return message
