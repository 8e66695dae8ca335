"""The incremental check for planners: may this box go here?"""
