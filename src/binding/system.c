/* The little that Lua's own libraries cannot do: a second random generator, a call that cannot
 * yield, and replacing a file in one step with its permissions kept. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define realpath(path, resolved) _fullpath(resolved, path, PATH_MAX)
#define fsync _commit
#define rename(from, to) \
  (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : (errno = EACCES, -1))
#define copy_permissions(file, old) true /* a file takes its folder's */
#else
/* Only root may give a file away, so that is tried but not needed. */
static int copy_permissions(int file, const struct stat *old) {
  if (fchown(file, old->st_uid, old->st_gid) != 0) (void)!fchown(file, (uid_t)-1, old->st_gid);
  return fchmod(file, old->st_mode) == 0;
}
#endif

#include <lualib.h>

#include "native.h"

static int fail(lua_State *L, int number) {
  lua_pushnil(L);
  lua_pushstring(L, strerror(number));
  return 2;
}

/* (path, text): writes a new file beside the one that the path leads to, with its permissions.
 * Returns the paths of the two, or nil and why not. */
static int stage(lua_State *L) {
  size_t size = 0;
  const char *path = luaL_checkstring(L, 1), *text = luaL_checklstring(L, 2, &size);
  char target[PATH_MAX], staged[PATH_MAX + sizeof ".XXXXXX"];
  struct stat old;
  if (!realpath(path, target) || stat(target, &old) != 0 || access(target, W_OK) != 0)
    return fail(L, errno);
  (void)snprintf(staged, sizeof staged, "%s.XXXXXX", target);
  int number = mkstemp(staged);
  if (number < 0) return fail(L, errno);
  FILE *file = fdopen(number, "wb");
  bool written = file && fwrite(text, 1, size, file) == size && fflush(file) == 0 &&
                 copy_permissions(number, &old) && fsync(number) == 0;
  int problem = errno;
  bool closed = (file ? fclose(file) : close(number)) == 0;
  if (!written || !closed) {
    problem = written ? errno : problem;
    (void)remove(staged);
    return fail(L, problem);
  }
  lua_pushstring(L, staged);
  lua_pushstring(L, target);
  return 2;
}

/* A file's one full path, through any links, if it exists. */
static int resolve(lua_State *L) {
  char resolved[PATH_MAX];
  lua_pushstring(L, realpath(luaL_checkstring(L, 1), resolved));
  return 1;
}

/* (staged, target) */
static int replace(lua_State *L) {
  if (rename(luaL_checkstring(L, 1), luaL_checkstring(L, 2)) != 0) return fail(L, errno);
  lua_pushboolean(L, true);
  return 1;
}

/* From 5.4 on, each copy of the library has a generator of its own. */
static int new_math(lua_State *L) {
  if (LUA_VERSION_NUM >= 504) return luaopen_math(L);
  lua_getglobal(L, "math");
  return 1;
}

/* A pcall that nothing can yield across. It then puts back the field `run` of two tables, and the
 * metatable of strings. Lua code could run out of memory while it did that. */
static int protect(lua_State *L) {
  enum { NOW = 1, NATIVE, KEY, STRINGS, NATIVE_RUN, NOW_RUN, FUNCTION };
  luaL_checkany(L, NATIVE + 1);
  lua_getfield(L, NOW, "run");
  lua_getfield(L, NATIVE, "run");
  lua_pushliteral(L, "run");
  if (!lua_getmetatable(L, -1)) lua_pushnil(L);
  lua_insert(L, -2);
  for (int place = KEY; place < FUNCTION; place++)
    lua_insert(L, place);
  int status = lua_pcall(L, lua_gettop(L) - FUNCTION, LUA_MULTRET, 0);
  luaL_checkstack(L, 2, NULL);
  lua_pushvalue(L, STRINGS);
  lua_setmetatable(L, KEY);
  for (int table = NOW; table <= NATIVE; table++) {
    lua_pushvalue(L, KEY);
    lua_pushvalue(L, table == NOW ? NOW_RUN : NATIVE_RUN);
    lua_rawset(L, table);
  }
  lua_pushboolean(L, status == 0);
  lua_replace(L, FUNCTION - 1);
  return lua_gettop(L) - FUNCTION + 2;
}

/* Byte by byte, where Lua's `<` follows the locale. */
static int precedes(lua_State *L) {
  size_t a_size, b_size;
  const char *a = luaL_checklstring(L, 1, &a_size), *b = luaL_checklstring(L, 2, &b_size);
  int order = memcmp(a, b, GAMECALC_MIN(a_size, b_size));
  lua_pushboolean(L, order < 0 || (order == 0 && a_size < b_size));
  return 1;
}

void gamecalc_open_system(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"resolve", resolve}, {"stage", stage},       {"replace", replace}, {"new_math", new_math},
      {"protect", protect}, {"precedes", precedes}, {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
