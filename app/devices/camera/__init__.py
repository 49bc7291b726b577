"""Frames from a device, a stream, a video or a photo."""
