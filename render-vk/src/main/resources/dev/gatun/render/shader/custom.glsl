// A layer with a shader of its own replaces this file.
void shade(inout Entity entity) {}
