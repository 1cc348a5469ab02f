// The histogram's bins span these stops of light: powers of two.
const int BINS = 64;
const float DARKEST = -9.0, BRIGHTEST = 7.0;

// From 0 at the darkest to 1 at the brightest.
float place_of(float stops) { return (stops - DARKEST) / (BRIGHTEST - DARKEST); }
float stops_of(int bin) { return mix(DARKEST, BRIGHTEST, (float(bin) + 0.5) / float(BINS)); }
