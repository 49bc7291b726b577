import os
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from skimage import data

from edge_models.imaging.photo import Fault, PhotoError, load_photo

CAT = Image.fromarray(data.chelsea())


def difference(path, expected=CAT):
    return np.abs(load_photo(path, 1024).astype(int) - np.asarray(expected.convert("RGB"))).mean()


def fault(path):
    with pytest.raises(PhotoError) as caught:
        load_photo(path, 1024)
    return caught.value.fault


@pytest.mark.parametrize(
    ("kind", "mode"),
    [(kind, "RGB") for kind in ("JPEG", "PNG", "HEIF", "WEBP", "BMP", "TIFF", "AVIF")]
    + [("JPEG", "CMYK"), ("JPEG", "L"), ("PNG", "RGBA"), ("PNG", "LA"), ("GIF", "P"), ("TIFF", "CMYK")],
)
def test_every_format_opens_under_a_wrong_extension(tmp_path, kind, mode):
    CAT.convert(mode).save(path := tmp_path / "photo.txt", kind)
    assert difference(path, CAT.convert(mode)) < 5


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    {
        2: "FLIP_LEFT_RIGHT",
        3: "ROTATE_180",
        4: "FLIP_TOP_BOTTOM",
        5: "TRANSPOSE",
        6: "ROTATE_90",
        7: "TRANSVERSE",
        8: "ROTATE_270",
    }.items(),
)
def test_a_turned_photo_comes_upright(tmp_path, kind, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    CAT.transpose(Image.Transpose[stored]).save(path := tmp_path / "photo", kind, exif=exif.tobytes())
    assert difference(path) < 5


@pytest.mark.parametrize("bits", [10, 12, 16])
def test_deep_grey_is_scaled_not_clipped(tmp_path, bits):
    Image.fromarray(np.asarray(CAT.convert("L")).astype(np.uint16) << (bits - 8)).save(path := tmp_path / "deep.png")
    assert difference(path, CAT.convert("L")) < 2


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_drawing_on_a_clear_ground_stays_visible(tmp_path, ink):
    image = Image.new("RGBA", (40, 40), ink)
    image.putalpha(0)
    image.paste(ink, (10, 10, 30, 30))
    image.save(path := tmp_path / "drawing.png")
    assert np.ptp(load_photo(path, 1024)) == 255


def test_an_animation_gives_its_first_frame(tmp_path):
    CAT.save(path := tmp_path / "a.webp", save_all=True, append_images=[CAT.rotate(180)])
    assert difference(path) < 5


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
def test_a_large_photo_is_shrunk_but_not_too_far(tmp_path, kind):
    CAT.resize((8000, 6000), Image.Resampling.NEAREST).save(path := tmp_path / "large", kind)
    assert 1024 <= max(load_photo(path, 1024).shape) < 2048


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP", "GIF", "BMP"])
@pytest.mark.parametrize("kept", [0.001, 0.6])
def test_a_truncated_photo_is_called_damaged(tmp_path, kind, kept):
    CAT.save(path := tmp_path / "photo", kind)
    os.truncate(path, max(24, int(path.stat().st_size * kept)))
    assert fault(path) is Fault.DAMAGED


def test_what_is_no_photo_is_named_for_what_it_is(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "words").write_text("Dear Sam, the photo is attached.")
    os.mkfifo(tmp_path / "pipe")
    faults = [fault(tmp_path / name) for name in ("absent", ".", "empty", "words", "pipe")]
    assert faults == [Fault.MISSING, Fault.FOLDER, Fault.EMPTY, Fault.NOT_A_PHOTO, Fault.NOT_A_PHOTO]


@pytest.mark.parametrize("side", [11_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunks = struct.pack(">I", 13) + header + struct.pack(">II", zlib.crc32(header), 0) + b"IDAT"
    (path := tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    assert fault(path) is Fault.TOO_LARGE
