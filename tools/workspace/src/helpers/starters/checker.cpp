// Says whether an output is right. As it stands, it wants the expected answer's words.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

[[noreturn]] void wrong(const std::string& why) {
    std::cerr << why << '\n';
    std::exit(1);
}

int main(int, char** argv) {
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);

    // Put the statement's conditions in place of this one.
    std::string expected, found;
    while (answer >> expected) {
        if (!(output >> found)) wrong("the output ends early");
        if (found != expected) wrong("expected " + expected + ", found " + found);
    }

    if (output >> found) wrong("the output goes on after its end");
}
