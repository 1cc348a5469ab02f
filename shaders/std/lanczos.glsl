// The Lanczos kernel of three lobes, sinc(x) * sinc(x / 3), to within 3e-5: its zeros, times a least-squares fit of the
// rest. Two sines would take longer than all else that is done for a tap.
float lanczos3(float x) {
    float u = min(x * x, 9.0), last_zero = 1.0 - u / 9.0;
    float rest = 1.0 + u * (-0.355333 + u * (0.0584986 + u * (-0.00577226 + u * (0.000343469 - u * 9.53662e-6))));
    return (1.0 - u) * (1.0 - u / 4.0) * last_zero * last_zero * rest;
}
