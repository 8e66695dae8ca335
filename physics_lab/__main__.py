"""`python -m physics_lab` is the `physics-lab` command."""

from physics_lab.cli import main

if __name__ == "__main__":
    main()
