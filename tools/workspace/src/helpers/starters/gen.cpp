// Prints one small input, the same for the same seed. As it stands, a count and a list.
#include <iostream>
#include <random>
#include <string>

int main(int, char** argv) {
    std::mt19937_64 engine(std::stoull(argv[1]));
    auto between = [&](long long low, long long high) {
        return std::uniform_int_distribution(low, high)(engine);
    };

    long long count = between(1, 8);
    std::cout << count << '\n';
    for (long long at = 1; at <= count; at++) std::cout << between(-10, 10) << (at < count ? ' ' : '\n');
}
