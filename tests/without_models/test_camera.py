import os
import sys
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import cv2
import numpy as np
import pytest
from skimage import data

from app.devices.camera import camera as camera_module
from app.devices.camera import sources
from app.devices.camera.camera import Camera
from app.devices.camera.trouble import Trouble
from harness.pages import save_video
from harness.rig import wait_until

CAT = data.chelsea()[:, :448]


def is_like(frame, photo):
    return frame is not None and frame.shape == photo.shape and cv2.absdiff(frame, photo).mean() < 6


def test_a_video_loops_at_its_own_pace(tmp_path):
    save_video(tmp_path / "a.avi", [CAT] * 5 + [255 - CAT] * 5, per_second=10)
    with closing(Camera(str(tmp_path / "a.avi"))) as camera:
        times = [
            wait_until(lambda p=p: is_like(camera.sharpest(), p) and time.monotonic()) for p in [CAT, 255 - CAT] * 2
        ]
    assert times[3] - times[1] > 0.7


def test_a_press_takes_the_sharpest_of_the_last_few_but_never_an_earlier_view(tmp_path):
    with closing(Camera(str(tmp_path / "absent"))) as camera:
        wait_until(lambda: camera.trouble is Trouble.MISSING)
    camera._trouble, blurred = None, cv2.GaussianBlur(CAT, (0, 0), 3)
    camera._frames.extend((time.monotonic(), frame) for frame in (blurred, CAT, blurred))
    assert np.array_equal(camera.sharpest(), CAT[..., ::-1])
    camera._frames.append((time.monotonic(), 255 - blurred))
    assert np.array_equal(camera.sharpest(), 255 - blurred[..., ::-1])
    time.sleep(camera_module.STALE_S)
    assert camera.sharpest() is None


class Phone(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace;boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while self.server.mode != "off":
                time.sleep(0.03)
                noise = np.random.default_rng().integers(0, 3, CAT.shape, np.uint8) * (self.server.mode == "live")
                jpeg = cv2.imencode(".jpg", cv2.add(CAT[..., ::-1], noise))[1].tobytes()
                if self.server.mode != "stalled":
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("mode", "trouble"), [("stalled", Trouble.FROZEN), ("repeating", Trouble.FROZEN), ("off", Trouble.UNPLUGGED)]
)
def test_a_stream_that_freezes_or_ends_is_known_as_that_and_picked_up_again(mode, trouble, monkeypatch):
    monkeypatch.setattr(camera_module, "GIVE_UP_S", 1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        server.mode = "live"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with closing(Camera(f"http://127.0.0.1:{server.server_port}/video")) as camera:
            wait_until(lambda: is_like(camera.sharpest(), CAT))
            server.mode = mode
            wait_until(lambda: camera.trouble is trouble)
            assert camera.sharpest() is None
            server.mode = "live"
            wait_until(lambda: is_like(camera.sharpest(), CAT))
            assert camera.trouble is None
        server.mode = "off"
        server.shutdown()


def test_a_missing_device_a_busy_one_and_a_wrong_file_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "DEVICES", tmp_path)
    (tmp_path / "video98").touch()
    (tmp_path / "notes.txt").write_text("No picture.")
    for name, trouble in {
        "97": Trouble.MISSING,
        "98": Trouble.BUSY,
        str(tmp_path / "notes.txt"): Trouble.BAD_FILE,
    }.items():
        with closing(Camera(name)) as camera:
            assert wait_until(lambda: camera.trouble) is trouble


def test_a_jetsons_csi_camera_is_read_through_gstreamer(tmp_path, monkeypatch):
    """A program of that name stands in for NVIDIA's pipeline, and prints as that does."""
    (tmp_path / "video0").mkdir()
    (tmp_path / "video0/name").write_text("vi-output, imx219 9-0010\n")
    photo = cv2.resize(CAT, (sources.WIDTH, sources.HEIGHT))
    cv2.cvtColor(photo, cv2.COLOR_RGB2YUV_I420).tofile(tmp_path / "planes")
    (program := tmp_path / "gst-launch-1.0").write_text(
        f"#!{sys.executable}\nimport sys, time\nassert sys.argv[2:4] == ['nvarguscamerasrc', 'sensor-id=0']\n"
        "print('GST_ARGUS: Creating output stream', flush=True)\nsink = open(int(sys.argv[-1][3:]), 'wb')\n"
        f"while True: sink.write(open('{tmp_path}/planes', 'rb').read()); time.sleep(0.06)\n"
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    for name in ("DEVICES", "SYSTEM"):
        monkeypatch.setattr(sources, name, tmp_path)
    with closing(Camera("0")) as camera:
        assert wait_until(lambda: is_like(camera.sharpest(), photo))
