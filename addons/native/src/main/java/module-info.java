/** The C interface, and a host for LuaJIT. It needs native access. */
module dev.gatun.embed {
  requires transitive dev.gatun.query;
  requires dev.gatun.persist;
  requires java.logging;

  exports dev.gatun.embed.c;
  exports dev.gatun.embed.error;
  exports dev.gatun.embed.lua;
}
