"""How often the verdict names the wrong model, in simulated studies. Usage: verdicts.py [SEED] [STUDIES] [DESIGN...]"""

import sys

from measure import library, roam

if __name__ == "__main__":
    roam("--version")
    print(library("Verdicts.java", *(sys.argv[1:] + ["1", "10"][len(sys.argv) - 1 :])).out, end="")
