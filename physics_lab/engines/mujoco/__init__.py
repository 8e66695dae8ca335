"""MuJoCo, the second engine for stacks and towers. It comes with the extra `mujoco`."""
