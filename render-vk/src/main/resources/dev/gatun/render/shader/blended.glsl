// What both stages of the blended queue share. Its items cannot change the pipeline or the textures
// between them, so one shader draws all, and constants leave out what the frame does not have.

layout(constant_id = 0) const uint CONTENT = 0u;
layout(constant_id = 1) const uint PASS = 0u;

// QueuePlan.java and BlendedDraws.java have the same.
const bool HAS_MESHES = (CONTENT & 1u) != 0u;
const bool HAS_IMAGES = (CONTENT & 2u) != 0u;
const bool HAS_BILLBOARDS = (CONTENT & 4u) != 0u;
const bool HAS_GLOWS = (CONTENT & 8u) != 0u;
const bool HAS_TEXTURES = (CONTENT & 16u) != 0u;
const bool HAS_SMOOTH_IMAGES = (CONTENT & 32u) != 0u;
const uint COLORS = 0u, SOLID_DEPTH = 1u, PICK_IDS = 2u;

// The bits of a fragment's look above its shape.
const uint SHOWS_BACK = 8u, MIRRORED = 16u, IS_UNLIT = 32u, CUTS_OUT = 64u;
