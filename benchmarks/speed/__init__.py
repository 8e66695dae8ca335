"""The exact rule beside compas_cra, which `make bench` installs."""
