# make          builds gamecalc.so          make demo    verifies and tunes the example game
# make static   builds libgamecalc.a        make test    runs the specs
# make install  installs under PREFIX       make bench   times the installed rock
# make rock     packs a release

LUA_VERSION = 5.4
LUA = lua$(LUA_VERSION)
LUA_INCDIR = /usr/include/lua$(LUA_VERSION)
PREFIX = /usr/local
INST_LIBDIR = $(PREFIX)/lib/lua/$(LUA_VERSION)
INST_LUADIR = $(PREFIX)/share/lua/$(LUA_VERSION)
BUILD = build/$(LUA_VERSION)
LIBFLAG = -shared
ifeq ($(shell uname -s),Darwin)
LIBFLAG = -bundle -undefined dynamic_lookup
LUA_INCDIR = $(or $(HOMEBREW_PREFIX),/usr/local)/include/lua$(LUA_VERSION)
endif
LIB_EXTENSION = so
# Windows links a module to its Lua, by the path of that library. Elsewhere the host provides Lua.
LUA_LIBRARY =

# LuaRocks overrides CFLAGS, so what speed and repeatable odds depend on is kept apart.
CFLAGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow
# The specs' build checks the search's invariants.
ASSERTS = -DNDEBUG
NEEDED_CFLAGS = -std=c11 -O3 -fPIC -fno-plt -fvisibility=hidden -ffp-contract=off -fno-math-errno -fno-trapping-math
COMPILE = $(CC) $(CFLAGS) $(NEEDED_CFLAGS) $(ASSERTS) $(EXTRA_CFLAGS) -I"$(LUA_INCDIR)"

MODULE = $(BUILD)/gamecalc.$(LIB_EXTENSION)
VERSION = $(shell sed -n 's/.*define GAMECALC_VERSION "\(.*\)"/\1/p' src/gamecalc.h)
RELEASE = gamecalc-$(VERSION)
OBJECTS = $(patsubst src/%.c,$(BUILD)/%.o,$(wildcard src/*/*.c))
IN_TREE = LUA_PATH='$(CURDIR)/lua/?.lua;;' LUA_CPATH='$(abspath $(BUILD))/?.so;;'
BUSTED = $(IN_TREE) $(LUA) "$$(command -v busted)"

all: $(MODULE)
static: $(BUILD)/libgamecalc.a

$(MODULE): $(OBJECTS)
	$(CC) $(LIBFLAG) $(EXTRA_CFLAGS) $(LDFLAGS) -o $@ $^ $(if $(LUA_LIBRARY),"$(LUA_LIBRARY)") -lm

$(BUILD)/libgamecalc.a: $(OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: src/%.c $(BUILD)/command
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)

# Changes when the compiler, its flags or the Lua headers do, so that no stale object is linked.
$(BUILD)/command: FORCE
	@mkdir -p $(@D)
	@echo '$(COMPILE)' | cmp -s - $@ || echo '$(COMPILE)' > $@

install: all
	mkdir -p "$(DESTDIR)$(INST_LIBDIR)" "$(DESTDIR)$(INST_LUADIR)"
	install $(MODULE) "$(DESTDIR)$(INST_LIBDIR)"
	cp -R lua/gamecalc "$(DESTDIR)$(INST_LUADIR)"

packages:
	@.ci/packages gcc libc6-dev lua5.4 liblua5.4-dev lua-busted luarocks git

ready: packages
	@$(MAKE) --silent all

test: packages
	@$(MAKE) --silent -j2 specs BUILD='$(BUILD)-checked' ASSERTS=

specs: all
ifdef SPECS
	@$(BUSTED) --output=spec/support/summary.lua $(SPECS)
else
	@sh spec/halves.sh env $(BUSTED)
endif

demo: ready
	@echo '== busted verifies the example game'
	@$(BUSTED) examples/game_spec.lua
	@echo; echo '== a patch makes all damage 12% higher, and fit finds a repair'
	@rm -rf build/demo && mkdir -p build/demo && cp -R examples build/demo
	@cd build/demo && $(IN_TREE) $(LUA) examples/repair.lua --save
	@echo; echo '== the repair, saved into a copy of the game'
	@diff -r examples build/demo/examples | grep '^[<>d]'
	@echo; echo '== fit names a contradiction'
	@$(IN_TREE) $(LUA) examples/contradiction.lua
	@echo; echo '== the balance page'
	@$(IN_TREE) $(LUA) examples/page.lua "$(CURDIR)/build/balance.html"

bench: packages
	@.ci/packages luajit libluajit-5.1-dev
	@luarocks --lua-version 5.4 --tree build/rocks make > /dev/null
	@$(MAKE) --silent BUILD=build/peer LUA_INCDIR=/usr/include/luajit-2.1
	@eval "$$(luarocks --lua-version 5.4 --tree build/rocks path)" && PEERS='$(PEERS)' $(LUA) bench/run.lua '$(ONLY)'

# The last commit as an archive and a source rock, and a rockspec that fetches it from URL. A git URL
# takes a TAG.
ARCHIVE = file://$(CURDIR)/build/$(RELEASE).tar.gz
URL = $(ARCHIVE)
ROCKSPEC = sed -e '/^--/d' -e 's|"dev-1"|"$(VERSION)-1"|' -e 's|url = "[^"]*"|$(subst &,\&,$1)|' \
  rockspec/gamecalc-dev-1.rockspec > build/$(RELEASE)-1.rockspec
COMMA = ,
rock:
	@mkdir -p build
	git archive --prefix=$(RELEASE)/ -o build/$(RELEASE).tar.gz HEAD
	$(call ROCKSPEC,url = "$(ARCHIVE)")
	cd build && luarocks --lua-version $(LUA_VERSION) pack $(RELEASE)-1.rockspec
	$(call ROCKSPEC,url = "$(URL)"$(if $(TAG),$(COMMA) tag = "$(TAG)"))

clean:
	rm -rf build

.PHONY: all static install packages ready test specs demo bench rock clean FORCE
