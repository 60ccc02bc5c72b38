"""The station itself: teaching, inspecting and their workers. The window and the commands both drive it."""
