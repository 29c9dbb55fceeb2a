"""Reads a folder of pictures as a source of atoms."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from latent_cinema.errors import UserError
from latent_cinema.maths.pictures import Size, cropped_to_fill, resized

MAX_PICTURES = 20_000
_SUFFIXES = {".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".gif", ".avif"}


def list_pictures(folder: Path) -> list[Path]:
    """In name order, without the hidden files that macOS leaves on drives."""
    paths = sorted(
        p for p in folder.iterdir() if p.suffix.lower() in _SUFFIXES and not p.name.startswith(".")
    )
    if not paths:
        raise UserError(f"{folder} has no pictures in it (JPEG, PNG, TIFF, WebP, BMP, GIF or AVIF).")
    if len(paths) > MAX_PICTURES:
        raise UserError(f"{folder} has {len(paths):,} pictures: the limit is {MAX_PICTURES:,}.")
    return paths


def read_picture(path: Path, size: Size, aspect: float) -> np.ndarray:
    """Upright, grey, on black where it is transparent, cropped to fill `aspect`, and scaled to `size`."""
    try:
        with Image.open(path) as stored:
            stored.draft("L", (2 * max(size), 2 * max(size)))  # lets a large JPEG decode small
            image = ImageOps.exif_transpose(stored)
    except (OSError, Image.DecompressionBombError) as error:
        raise UserError(f"Cannot read the picture {path}: it is damaged or too large.") from error
    if image.mode.startswith("I"):
        picture = cv2.convertScaleAbs(np.asarray(image, np.uint16), alpha=1 / 257)
    else:
        light, opacity = image.convert("RGBA").convert("LA").split()
        picture = cv2.multiply(np.asarray(light), np.asarray(opacity), scale=1 / 255)
    return resized(cropped_to_fill(picture, aspect), size)
