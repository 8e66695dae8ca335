"""Every speed target, each as a ratio measured in one run: `python -m benchmarks speed`."""
