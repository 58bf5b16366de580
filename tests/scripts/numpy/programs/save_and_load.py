import io

import numpy as np

stream = io.BytesIO()
np.savez(stream, weights=np.arange(4.0).reshape(2, 2), names=np.array(["a", "bc"]))
stream.seek(0)
with np.load(stream) as saved:
    print(saved.files, saved["weights"], saved["names"])
