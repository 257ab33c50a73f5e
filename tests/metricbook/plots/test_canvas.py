import base64
import io

import pytest
from PIL import Image

from metricbook.plots.canvas import Chart, canvas
from metricbook.plots.retrieval import discounted


def test_a_picture_is_opaque_and_its_alt_text_stays_text():
    data, metadata = Chart(canvas()[0], 'a "<b>" plot')._repr_mimebundle_()
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGBA")
    assert min(image.getpixel((0, 0))) >= 250
    assert metadata["image/png"]["alt"] == 'a "<b>" plot'
    assert 'alt="a &quot;&lt;b&gt;&quot; plot"' in data["text/html"]


def test_the_bars_are_the_terms_of_the_dcg():
    assert discounted([1, 0, 3, 1]) == pytest.approx([1, 0, 1.5, 0.4307], abs=1e-4)
