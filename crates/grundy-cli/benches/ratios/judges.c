/* What a contestant submits for POJ 1067 and HDU 1847. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    int a, b;
    if (argc > 1 && strcmp(argv[1], "poj1067") == 0) {
        const double phi = (1 + sqrt(5)) / 2;
        while (scanf("%d %d", &a, &b) == 2)
            printf("%d\n", (int)(abs(a - b) * phi) != (a < b ? a : b));
    } else {
        while (scanf("%d", &a) == 1)
            printf("%s\n", a % 3 ? "Kiki" : "Cici");
    }
    return 0;
}
