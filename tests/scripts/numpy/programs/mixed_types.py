import numpy as np

print(np.array([1, "a", 2.5]), np.array([True, 2]), np.array([1, None]), np.array([1, 2.0]).dtype)
words = np.array(["fig", "pear"])
words[0] = "pineapple"
print(words, words.dtype, np.sort(words)[::-1], words == "pear")
print(np.issubdtype(words.dtype, np.number), np.issubdtype(np.int32, np.integer), np.result_type(np.int8, np.uint8))
