import sys

from quotex.cli.arguments import main

if __name__ == "__main__":
    sys.exit(main())
