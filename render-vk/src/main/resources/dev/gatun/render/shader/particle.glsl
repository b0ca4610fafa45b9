layout(constant_id = 9) const uint KIND = 0u;
layout(constant_id = 10) const bool PICKING = false;

const uint POINTS = 0u, LINES = 1u, GLOWS = 2u, BILLBOARDS = 3u;
