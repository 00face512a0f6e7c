/* Arithmetic on whole arrays, in the widest vectors that the processor has. */
#ifndef GAMECALC_VECTORS_H
#define GAMECALC_VECTORS_H

#include "whole.h"

/* Adds `factor` times `from` to `to`. They do not overlap. */
void gamecalc_add_multiple(double *to, const double *from, double factor, int64_t count);

#endif
