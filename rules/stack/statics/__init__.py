"""Is a pile at rest as it is written, and with how much to spare?"""
