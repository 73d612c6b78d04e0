"""Sound in and out. Knows nothing of the games."""

import os

# Libraries read these once, on import, so they are set before any of them loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# numpy's sums here are small: a pool of threads would only spin on the recogniser's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# ctranslate2 shares its sums among the threads that it asked for. Given fewer, it silently hears nothing.
os.environ.pop("OMP_THREAD_LIMIT", None)
os.environ.pop("OMP_DYNAMIC", None)
# It would keep half a megabyte for each length of utterance that it has ever heard.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
