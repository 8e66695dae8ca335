"""From meshes and the geoms of scenes to convex blocks."""
