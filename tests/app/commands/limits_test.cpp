#include "core/base/limits.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// Input past each limit is refused by the real program, which is given far less memory than the input would need.
class LimitsTest : public QObject {
    Q_OBJECT

    /// `#` in `text` becomes 0, 1, 2 and so on.
    static QString numbered(const QString& text, std::size_t count) {
        QString all;
        for (std::size_t i = 0; i < count; ++i)
            all += QString(text).replace('#', QString::number(i));
        return all;
    }

    /// A file that starts so, and then has zeros up to `size` bytes, which take no room on the disk.
    static void add(const char* name, const QString& command, const QByteArray& start, const QString& refusal,
                    std::size_t size = 0) {
        QTest::newRow(name) << command << start << refusal << static_cast<qint64>(size);
    }

    static void addScene(const char* name, const QString& lines, const QString& refusal, const QString& flags = "") {
        add(name, (flags.isEmpty() ? "check" : flags) + " a.yaml", ("simulation: hill\n" + lines).toUtf8(), refusal);
    }

    /// A thousand triangles, placed 30,000 times.
    static QByteArray crowdedGltf() {
        const QString text = "{'asset':{'version':'2.0'},'scenes':[{'nodes':[" + numbered("#,", 30'000).chopped(1) +
                             "]}],'nodes':[" + numbered("{'mesh':0},", 30'000).chopped(1) +
                             "],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'accessors':[{'bufferView':0,"
                             "'componentType':5126,'count':3000,'type':'VEC3'}],'bufferViews':[{'buffer':0,"
                             "'byteLength':36000}],'buffers':[{'byteLength':36000,'uri':'data:;base64," +
                             QByteArray(36'000, '\1').toBase64() + "'}]}";
        return text.toUtf8().replace('\'', '"');
    }

private slots:
    void itIsRefusedInLittleMemory_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QString>("refusal");
        QTest::addColumn<qint64>("size");
        add("YAML", "check a.yaml", "a: 1\n", "4 MiB", limits::yamlBytes + 1);
        add("nesting", "check a.yaml", "a: " + QByteArray(100'000, '['), "64");
        QString aliases = "a0: &a0 [1, 1]\n";
        for (int i = 1; i < 40; ++i)
            aliases += QString("a%1: &a%1 [*a%2, *a%2]\n").arg(i).arg(i - 1);
        add("aliases", "check a.yaml", aliases.toUtf8(), "200");
        addScene("tuning files", "tuning: [" + numbered("t#.yaml, ", limits::tuningFiles + 1) + "]", "100");
        add("road file", "check a.gpx", "<gpx>", "64 MiB", limits::roadBytes + 1);
        add("road length", "check --as road a.csv", "x,y,z\n0,9,0\n1e9,0,0\n", "250");
        add("mesh file", "audit a.obj", "v 0 0 0\n", "2 GiB", limits::meshBytes + 1);
        add("instances", "audit a.gltf", crowdedGltf(), "20 million");
        add("audit", "audit --start 0,0,0 a.obj", "v -2e4 0 -2e4\nv -2e4 0 2e4\nv 2e4 0 2e4\nv 2e4 0 -2e4\nf 1 2 3 4\n",
            "12 million");
        add("capture file", "bake a.xyz", "0 0 0\n", "4 GiB", limits::captureBytes + 1);
        const std::string las = lasOf({{0, 0, 0}}).replace(107, 4, bytesOfValue<std::uint32_t>(60'000'000));
        add("LAS points", "bake a.las", QByteArray::fromStdString(las), "50 million", 60'000'100UL * 26);
        add("PLY points", "bake a.ply",
            "ply\nformat binary_little_endian 1.0\nelement vertex 60000000\nproperty float x\nproperty float y\n"
            "property float z\nend_header\n",
            "50 million", 60'000'100UL * 12);
        add("splats", "bake a.splat", "", "50 million", 60'000'000UL * 32);
        add("places", "check a.yaml", ("places:\n" + numbered("  p#: {town: 1}\n", limits::places + 1)).toUtf8(),
            "200");
        add("log file", "check a.csv", "t,x\n0,1\n", "8 GiB", limits::logBytes + 1);
        add("columns", "check a.csv", ("t" + numbered(",c#", 10'001) + "\n0" + numbered(",#", 10'001) + "\n").toUtf8(),
            "10000");
        add("line", "check a.csv", ("t,x\n" + numbered("#,1\n", 60'000)).toUtf8(), "16 MiB", limits::logBytes);
        add("JSON text", "check --as log a.json",
            ("[\n" + numbered("{\n'time': #,\n'x': 1},\n", 20'000)).toUtf8().replace('\'', '"'), "1 GiB",
            limits::logJsonBytes + 1000);
        if (!isSanitized)
            add("within the limit", "bake a.xyz", "0 0 0\n", "not enough memory", limits::captureBytes);
        addScene("steps", "seconds: 9000", "1000000");
        addScene("rate", "rate: 10001", "10000");
        addScene("probe", "probe:\n" + numbered("  - {at: #, input: {brake: 1}}\n", limits::probeSteps + 1), "200");
        addScene("formula", "metrics: {a: 1" + QString("+1").repeated(2'001) + "}", "4000");
        addScene("brackets", "metrics: {a: " + QString(101, '(') + "1" + QString(101, ')') + "}", "100");
        addScene("seeds", "", "100000", "check --seeds 100001");
        addScene("sweep", "", "1000000", "sweep --vary cart.drag=0.001:0.01:1000 --seeds 1001");
        addScene("shards", "", "10000", "sweep --seeds 9 --out a.part --shard 1/10001");
        addScene("picture", "", "7680", "shot --out a.png --size 70000x40000");
    }

    void itIsRefusedInLittleMemory() {
        QFETCH(const QString, command);
        QFETCH(const QByteArray, start);
        QFETCH(const QString, refusal);
        QFETCH(const qint64, size);
        Scratch scratch;
        const std::string file = scratch.write(command.section(' ', -1).toStdString(), start.toStdString());
        std::filesystem::resize_file(file, std::max(size, start.size()));
        // An audit reserves room that it never touches, and a sanitizer terabytes.
        const std::size_t cap = (command.startsWith("audit --start") ? 1024 : 256) * limits::mebibyte;
        Texts words{"--data=" + (isSanitized ? "unlimited" : std::to_string(cap)), shakedownProgram()};
        for (const QString& word : command.split(' '))
            words.push_back(word.toStdString());
        const Finished ended = runProgram("prlimit", words, {}, scratch.path(""));
        VERIFY_CONTAINS(QString::fromStdString(ended.err).remove(',').toStdString(), refusal.toStdString());
        QCOMPARE(ended.code, 2);
    }
};

SHAKEDOWN_SUITE(LimitsTest)

} // namespace shakedown::testing

#include "limits_test.moc"
