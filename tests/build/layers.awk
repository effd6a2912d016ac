# Prints each include, and each folder, that breaks the layering of src/.
# usage: awk -f layers.awk src/FILE...

# Gives the entries of a folder in order, lowest first. An entry may include only itself and those
# before it. It is a subfolder, a file, or "*" for all the folder's other files.
function rank_folder(folder, entries,    names, count, i) {
  is_ranked[folder] = 1
  count = split(entries, names, " ")
  for (i = 1; i <= count; i++) rank[folder "/" names[i]] = i
}

function add_to_set(set, words,    names, i) {
  split(words, names, " ")
  for (i in names) set[names[i]] = 1
}

BEGIN {
  rank_folder("src", "physics base scene sim render ui app web")
  rank_folder("src/physics", "* base bvh shapes collision broadphase joints bodies forces " \
    "plugins graph pairs activation ccd contacts islands solver poses soft_bodies world query debug")
  rank_folder("src/physics/collision", "* convex manifold pairs concave dispatch sweep trace")
  rank_folder("src/physics/solver", "* reference integrators soft_step solver.h solver.c")
  rank_folder("src/physics/soft_bodies", "body simd soft_set.h step soft_set.c")
  rank_folder("src/base", "* os")
  rank_folder("src/scene", "yaml model keys import measure read write build *")

  # These headers are on every platform: those of standard C, and three that MinGW also provides.
  add_to_set(portable, "assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h " \
    "stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h " \
    "wchar.h getopt.h pthread.h strings.h")
  STANDARD_CPP = "^[a-z_]+$"
  LIBRARY = "^((assimp|cglm|libqhull_r)/|imgui|stb_|yaml[.]h$)"
  GRAPHICS = "^(glad|GL|GLES3|GLFW|EGL)/"
  INTRINSICS = "(intrin|arm_neon|wasm_simd128)[.]h$"
  PUBLIC = "topple[a-z_]*[.]h$"
}

# The rank, within `folder`, of the entry that holds `path`. It is 0 if that entry has none.
function rank_in(folder, path,    names, depth) {
  depth = split(substr(path, length(folder) + 2), names, "/")
  if ((folder "/" names[1]) in rank) return rank[folder "/" names[1]]
  return depth == 1 && (folder "/*") in rank ? rank[folder "/*"] : 0
}

function is_inside(path, folder) { return index(path, folder "/") == 1 }

function breach(rule) { print FILENAME " includes " header ": " rule }

function check_own_header(target,    folder) {
  for (folder in is_ranked)
    if (is_inside(FILENAME, folder) && is_inside(target, folder) &&
        rank_in(folder, target) > rank_in(folder, FILENAME))
      breach("that is higher within " folder)
  if (is_inside(target, "src/physics") && !is_inside(FILENAME, "src/physics") &&
      target !~ "^src/physics/" PUBLIC)
    breach("that header is private to the engine")
  if (target == "src/physics/world/world.h" && FILENAME !~ "^src/physics/(world|query|debug)/")
    breach("only world/, query/ and debug/ see the whole world")
}

# Any header that is not known to be portable counts as the operating system's.
function check_foreign_header() {
  if (header ~ GRAPHICS) {
    if (rank_in("src", FILENAME) < rank["src/render"]) breach("no graphics here")
  } else if (header ~ /imgui/) {
    if (!is_inside(FILENAME, "src/ui/gui")) breach("only src/ui/gui/ sees Dear ImGui")
  } else if (header ~ /^emscripten/ && is_inside(FILENAME, "src/web")) {
    return
  } else if (header ~ INTRINSICS) {
    if (FILENAME != "src/physics/base/simd.h") breach("only simd.h depends on the processor")
  } else if (!(header in portable) && header !~ STANDARD_CPP && header !~ LIBRARY) {
    if (!is_inside(FILENAME, "src/base/os") && FILENAME != "src/physics/base/os.c")
      breach("only src/base/os/ and src/physics/base/os.c depend on the operating system")
  }
}

FNR == 1 {
  for (folder in is_ranked)
    if (is_inside(FILENAME, folder) && !rank_in(folder, FILENAME))
      print FILENAME ": its folder has no rank within " folder
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
  split($0, pieces, /["<>]/)
  header = pieces[2]
  if (header ~ /[.][.]/) breach("name it from src/")
  else if (rank_in("src", "src/" header)) check_own_header("src/" header)
  else if (/include[ \t]*</) check_foreign_header()
  # The public headers are installed side by side, so they name each other without a folder.
  else if (FILENAME !~ "^src/physics/" PUBLIC || header !~ "^" PUBLIC) breach("name it from src/")
}
