"""The props, as shapes. Each stands on z = 0 and faces +y."""
