"""Run Neo4j 5.26 Community on loopback from its Maven jars. Needs Java 17 or 21, and Maven."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

POM = Path(__file__).with_name("neo4j") / "pom.xml"
DEFAULT_HOME = Path(__file__).parent.parent / ".neo4j"
DEFAULT_PASSWORD = "wordpath-local"
_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_OPENED_PACKAGES = ("java.nio", "java.io", "sun.nio.ch")


def fetch_jars() -> Path:
    """Download the server once for the checkout, and again when its list of jars changes."""
    jars = DEFAULT_HOME / f"lib-{hashlib.sha256(POM.read_bytes()).hexdigest()[:8]}"
    if not jars.is_dir():
        print("Fetching Neo4j with Maven.", file=sys.stderr)
        partial = DEFAULT_HOME.resolve() / "lib.partial"
        options = ["-DincludeScope=runtime", f"-DoutputDirectory={partial}"]
        subprocess.run([_program("mvn"), "-q", "-B", "-f", POM, _COPY_JARS, *options], check=True)
        partial.rename(jars)
    return jars


def prepare(
    home: Path, bolt_port: int, http_port: int, password: str, more_settings: dict[str, str]
) -> list[str]:
    """Configure a server in `home`, and return the command that runs it."""
    home = home.resolve()
    java = [_program("java"), "-Xmx1g", "-cp", f"{fetch_jars().resolve()}/*"]
    java += [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED_PACKAGES]
    # Without a folder `web`, the server does not look for Browser among its jars.
    for folder in ("conf", "plugins", "web"):
        (home / folder).mkdir(parents=True, exist_ok=True)
    for jar in fetch_jars().glob("apoc-*.jar"):
        shutil.copy(jar, home / "plugins" / f"{jar.name.rpartition('-')[0]}.jar")
    settings = {
        "server.default_listen_address": "127.0.0.1",
        "server.bolt.listen_address": f":{bolt_port}",
        "server.bolt.advertised_address": f":{bolt_port}",
        "server.http.listen_address": f":{http_port}",
        "server.http.advertised_address": f":{http_port}",
        "server.memory.pagecache.size": "512m",
        "db.tx_log.rotation.retention_policy": "1 files",
        "db.tx_log.preallocate": "false",
        "browser.remote_content_hostname_whitelist": "localhost,127.0.0.1",
        # Or Browser would add every relationship between the words of a result.
        "browser.post_connect_cmd": "config autoComplete: false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        **more_settings,
    }
    (home / "conf/neo4j.conf").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
    if not (home / "data/databases").exists():
        subprocess.run(
            [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", "--", password],
            env=os.environ | {"NEO4J_HOME": str(home)},
            stdout=subprocess.DEVNULL,
            check=True,
        )
    server = ["org.neo4j.server.CommunityEntryPoint", "--console-mode"]
    return [*java, *server, f"--home-dir={home}", f"--config-dir={home / 'conf'}"]


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"A local Neo4j needs Java and Maven; {name} is missing.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, default=DEFAULT_HOME, help="where data is kept")
    parser.add_argument("--bolt-port", type=int, default=7687)
    parser.add_argument("--http-port", type=int, default=7474)
    parser.add_argument(
        "--set",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help="a further setting for neo4j.conf",
    )
    arguments = parser.parse_args()
    given_password = os.environ.get("WORDPATH_NEO4J_PASSWORD")
    try:
        command = prepare(
            arguments.home,
            arguments.bolt_port,
            arguments.http_port,
            given_password or DEFAULT_PASSWORD,
            dict(arguments.set),
        )
    except subprocess.CalledProcessError:
        sys.exit("Neo4j could not be set up; the cause is above.")
    print(f"export WORDPATH_NEO4J_URI=bolt://127.0.0.1:{arguments.bolt_port}", flush=True)
    if not given_password:
        print(f"export WORDPATH_NEO4J_PASSWORD={DEFAULT_PASSWORD}", flush=True)
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
