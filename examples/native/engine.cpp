// A C++ engine keeps its own signal handlers, and hands its world to its own LuaJIT.
#include <gatun.h>
#include <sys/mman.h>

#include <csetjmp>
#include <csignal>
#include <iostream>
#include <lua.hpp>
#include <stdexcept>

namespace {

volatile std::sig_atomic_t interrupted = 0;
sigjmp_buf after_fault;

void check(gatun_status status) {
  if (status != GATUN_OK) throw std::runtime_error(gatun_error());
}

// The JVM uses SIGSEGV itself, and passes other faults to the handler that was there before it.
void install_handlers() {
  std::signal(SIGINT, [](int) { interrupted = 1; });
  std::signal(SIGSEGV, [](int) { siglongjmp(after_fault, 1); });
}

bool survives_a_fault() {
  void *page = mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (sigsetjmp(after_fault, 1)) return true;
  *static_cast<volatile char *>(page) = 1;
  return false;
}

const char *const script = R"(
  local world = require('gatun').attach(...)
  local Fuel = world:component('Fuel')
  world:system('burn', { write = { Fuel } }, function(chunks, dt)
    for n, fuel in chunks do
      for i = 0, n - 1 do
        assert(fuel[i].litres >= dt, 'out of fuel')
        fuel[i].litres = fuel[i].litres - dt
      end
    end
  end)
)";

}  // namespace

int main() {
  install_handlers();
  gatun_world *world;
  gatun_component fuel;
  gatun_entity ship;
  double litres = 2.5;
  check(gatun_world_create(nullptr, &world));
  check(gatun_define(world, "Fuel", "double litres;", 0, &fuel));
  gatun_value tank{fuel, &litres, sizeof litres};
  check(gatun_spawn(world, &tank, 1, &ship));

  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  luaL_loadstring(lua, script);
  lua_pushlightuserdata(lua, world);
  if (lua_pcall(lua, 1, 0, 0) != 0) throw std::runtime_error(lua_tostring(lua, -1));

  while (gatun_tick(world, 1) == GATUN_OK) {
    check(gatun_get(world, ship, fuel, &litres, sizeof litres));
    std::cout << litres << " litres\n";
  }
  bool named = std::string(gatun_error()).find(":7: out of fuel") != std::string::npos;
  std::cout << std::boolalpha << "the error has Lua's line: " << named << '\n';

  std::raise(SIGINT);
  std::cout << "SIGINT is ours: " << (interrupted == 1) << '\n';
  std::cout << "SIGSEGV is ours: " << survives_a_fault() << '\n';

  // The world goes first, as its systems point into the interpreter.
  check(gatun_world_close(world));
  lua_close(lua);
}

/* Output:
 * | 1.5 litres
 * | 0.5 litres
 * | the error has Lua's line: true
 * | SIGINT is ours: true
 * | SIGSEGV is ours: true
 */
