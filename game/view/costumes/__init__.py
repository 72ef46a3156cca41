"""One module for each archetype's model. Each part is modelled around its own body, and fills that body's capsule.

A limb's z axis points towards the trunk, and its y axis the way its knee or elbow does.
"""
