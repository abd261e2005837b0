"""The default search against two long runs, on designs of very different kinds. Usage: optima.py [SEED] [SUBJECTS] [LENGTH]

LENGTH is that of each long run, in usual runs.
"""

import sys

from measure import inside_search, roam

if __name__ == "__main__":
    roam("--version")
    inside_search("Optima", *(sys.argv[1:] + ["1", "12", "10"][len(sys.argv) - 1 :]))
