#include "refuse.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_SIZE = 512, SHOWN_BYTES = 40 };

void gamecalc_push_place(lua_State *L, const gamecalc_place *place, const char *key) {
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_pushstring(L, place->name);
  if (place->index) lua_pushfstring(L, "[%d]", (int)place->index);
  if (place->field) lua_pushfstring(L, ".%s", place->field);
  if (key) lua_pushfstring(L, *place->name ? ".%s" : "%s", key);
  lua_concat(L, lua_gettop(L) - top);
}

void gamecalc_refuse(lua_State *L, const gamecalc_place *place, const char *key, const char *format,
                     ...) {
  char problem[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(problem, sizeof problem, format, arguments);
  va_end(arguments);

  gamecalc_push_place(L, place, key);
  const char *where = lua_tostring(L, -1);
  if (!place->script)
    luaL_error(L, "bad argument #%d to '%s' (%s: %s)", place->argument, place->function, where,
               problem);
  lua_newtable(L);
  lua_pushfstring(L, "%s: %s", where, problem);
  lua_setfield(L, -2, "refusal");
  lua_error(L);
  abort(); /* Lua's errors do not return, but are not declared so */
}

void gamecalc_refuse_extra(lua_State *L, const char *function, int count, bool method) {
  for (int extra = count + 1; extra <= lua_gettop(L); extra++)
    if (!lua_isnil(L, extra))
      luaL_error(L, "bad argument #%d to '%s' (no more than %d expected, got %s)", extra - method,
                 function, count - method, gamecalc_describe(L, extra));
  lua_settop(L, count);
}

void gamecalc_refuse_value(lua_State *L, int index, const gamecalc_place *place, const char *key,
                           const char *expected) {
  gamecalc_refuse(L, place, key, "%s expected, got %s", expected, gamecalc_describe(L, index));
}

void gamecalc_refuse_result(lua_State *L, const char *function, const char *field) {
  luaL_error(L, "result of '%s' too large (%s is past 2^53-1)", function, field);
  abort();
}

/* The fewest digits that read back as the same number. */
static void describe_float(char *text, double value) {
  if (isnan(value)) {
    (void)snprintf(text, MESSAGE_SIZE, "nan");
  } else if (fabs(value) < 1e21 && value == floor(value)) {
    (void)snprintf(text, MESSAGE_SIZE, "%.0f", value);
  } else {
    for (int digits = 15; digits <= 17; digits++) {
      (void)snprintf(text, MESSAGE_SIZE, "%.*g", digits, value);
      if (strtod(text, NULL) == value) break;
    }
  }
}

/* Control characters are escaped, and a long string is cut between two characters. */
static void describe_string(char *text, const char *string, size_t length) {
  size_t shown = GAMECALC_MIN(length, SHOWN_BYTES);
  while (shown > 0 && shown < length && (string[shown] & 0xC0) == 0x80)
    shown--;
  int used = snprintf(text, MESSAGE_SIZE, "\"");
  for (size_t i = 0; i < shown; i++) {
    unsigned char byte = (unsigned char)string[i];
    bool control = byte < ' ' || byte == 0x7F;
    used += snprintf(text + used, (size_t)(MESSAGE_SIZE - used), control ? "\\%03d" : "%c", byte);
  }
  (void)snprintf(text + used, (size_t)(MESSAGE_SIZE - used), "%s\"", shown < length ? "..." : "");
}

const char *gamecalc_describe(lua_State *L, int index) {
  char text[MESSAGE_SIZE];
  const char *shown = text;
  int type = lua_type(L, index);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  if (gamecalc_is_integer(L, index)) {
    (void)snprintf(text, sizeof text, "%" PRId64, gamecalc_to_integer(L, index));
  } else if (type == LUA_TNUMBER) {
    describe_float(text, lua_tonumber(L, index));
  } else if (type == LUA_TSTRING) {
    size_t length;
    const char *string = lua_tolstring(L, index, &length);
    describe_string(text, string, length);
  } else if (type == LUA_TBOOLEAN) {
    shown = lua_toboolean(L, index) ? "true" : "false";
  } else if (luaL_getmetafield(L, index, "__name") && lua_type(L, -1) == LUA_TSTRING) {
    shown = lua_tostring(L, -1);
  } else {
    shown = lua_typename(L, type == LUA_TNONE ? LUA_TNIL : type);
  }
  return lua_pushfstring(L, "%s", shown);
}
