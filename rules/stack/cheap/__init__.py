"""The rules that `equilibrium` is held against."""
