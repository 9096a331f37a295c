"""Makes `unicodedata` answer as another Python's would."""

import unicodedata

OUTLINED_A = "\U0001ccd6"  # new in Unicode 16, where NFKC makes an "A" of it
_normalize = unicodedata.normalize


def use_unicode(monkeypatch, version):
    def normalize(form, text):
        plain = "A" if version >= 16 and form == "NFKC" else OUTLINED_A
        return plain.join(_normalize(form, part) for part in text.split(OUTLINED_A))

    monkeypatch.setattr(unicodedata, "normalize", normalize)
