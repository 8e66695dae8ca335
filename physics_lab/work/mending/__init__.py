"""Repair a plan that falls, by changing as little of it as will do."""
