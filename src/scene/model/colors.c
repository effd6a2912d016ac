// Named colours. They are less saturated than the CSS colours, so that they look good together.
#include "scene/model/colors.h"

const char *const color_names[] = {
    "red",       "orange",  "yellow",    "green",     "teal",      "cyan",       "blue",
    "navy",      "indigo",  "purple",    "violet",    "magenta",   "pink",       "brown",
    "white",     "gray",    "grey",      "black",     "silver",    "gold",       "beige",
    "tan",       "lime",    "olive",     "maroon",    "coral",     "salmon",     "crimson",
    "turquoise", "tomato",  "skyblue",   "steelblue", "lightblue", "lightgreen", "lightgray",
    "lightgrey", "darkred", "darkgreen", "darkblue",  "darkgray",  "darkgrey",   NULL};

const uint32_t color_values[] = {
    0xd9534f, 0xf0933b, 0xf2cf4a, 0x5cb270, 0x35a7a0, 0x4fc9de, 0x4a86d8, 0x2b3f77, 0x5552b8,
    0x8e63c4, 0xb48be0, 0xd052b4, 0xf096b4, 0x8d6446, 0xf4f4f2, 0x8c9096, 0x8c9096, 0x26282c,
    0xc3c8ce, 0xdfb13c, 0xe6d9bb, 0xd2ae7e, 0x9bd64a, 0x86893e, 0x84303a, 0xf47f66, 0xf39a86,
    0xc7304c, 0x45d1c0, 0xee6448, 0x8cc6ec, 0x4f82ae, 0xadd2e8, 0xa2dd9c, 0xd2d4d7, 0xd2d4d7,
    0x8c2424, 0x2c6639, 0x233a8c, 0x55595f, 0x55595f};
