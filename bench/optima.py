"""The default search against the thorough one, on designs of very different kinds. Usage: optima.py [SEED] [SUBJECTS]"""

import sys

from measure import inside_search, roam

if __name__ == "__main__":
    roam("--version")
    inside_search("Optima", *(sys.argv[1:] + ["1", "12"][len(sys.argv) - 1 :]))
