"""The default search against much longer ones, on designs of very different kinds. Usage: optima.py [SEED] [SUBJECTS]"""

import sys

from measure import library, roam

if __name__ == "__main__":
    roam("--version")
    print(library("Optima.java", *(sys.argv[1:] + ["1", "6"][len(sys.argv) - 1 :])).out, end="")
