// Tolerances that contacts and solvers share.
#ifndef CONTACTS_TOLERANCES_H
#define CONTACTS_TOLERANCES_H

#define MOST_GRAZE 0.005f // m: a sweep that overlaps by less is a scrape, not an impact
#define GRAZE_SHARE 0.02f // of the smaller inner
#define SAME_NORMAL 0.95f // cosine: manifolds of two steps with nearer normals are the same one
#define TUNNEL_SHARE 0.5f // of inner: a body that travels less in a step passes through nothing
#define SLIP_SPEED 0.01f  // m/s: a contact that slides faster has kinetic friction
#define CONTACT_FREQUENCY 0.125f
#define MOST_PARTING_SPEED 2.5f // m/s at which an overlap is pushed apart
#define MOST_CLOSING_SPEED 5.0f // m/s or rad/s at which a joint is pulled together
#define DEPENDENT_ROW 1e-10f    // a row with a smaller share of its own repeats earlier rows
#define LOCKED_ROW_FLOOR 1e-3f  // of a locked body's freest response: the least that a row has
#define LOCKED_ROW_SHARE 1e-9f  // a row with less of its bodies' freest response moves nothing
#define FEWEST_SUBSTEPS 4
#define MOST_DIRECT_ROWS 128

#endif
