"""Reads playing cards from pictures: see docs/camera.md.

Importing this door loads neither numpy nor onnxruntime. `Camera` keeps them in a process of its own, and only
`read_picture` and `watch_video` load them in the caller's.
"""

from pegboard.camera.files import Copy, is_picture, read_picture, watch_video
from pegboard.camera.supervisor import Camera
from pegboard.camera.values import Preview, Region, Seen

__all__ = ["Camera", "Copy", "Preview", "Region", "Seen", "is_picture", "read_picture", "watch_video"]
