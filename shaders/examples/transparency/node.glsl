// A node is one layer of one pixel. Links count from 1, so that a cleared image holds empty lists.
struct Node {
    uint red_green, blue_alpha;  // Each holds two half floats.
    float depth;
    uint next;
};
