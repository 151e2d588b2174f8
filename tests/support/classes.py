"""A class on a real server, through its API."""

from tests.support.server import TableClient, eventually


class Caller:
    def __init__(self, http, code, token):
        self.http, self.code, self.token = http, code, token
        self.path, self.headers = f"/api/classes/{code}", {"Authorization": f"Bearer {token}"}

    def get(self, path="", **query):
        return self.http.get(f"{self.path}/{path}".rstrip("/"), params=query, headers=self.headers)

    def post(self, path, **body):
        return self.http.post(f"{self.path}/{path}", json=body, headers=self.headers)


class Pupil(Caller):
    def orders(self, **query):
        return self.get("me", **query).raise_for_status().json()

    @property
    def learner(self):
        return {"Bitdeck-Learner": f"{self.code}/{self.token}"}

    def table(self, other_than=None):
        """Once there is one."""
        orders = eventually(lambda: (now := self.orders())["table"] not in (None, other_than) and now, 40)
        table = TableClient(self.http, orders["table"], None)
        table.tokens[orders["seat"]] = self.token
        return table


class Teacher(Caller):
    def __init__(self, server, **wanted):
        created = server.http.post("/api/classes", json=wanted).raise_for_status().json()
        super().__init__(server.http, created["code"], created["teacher_token"])
        self.projector = Caller(server.http, self.code, created["projector_token"])

    def do(self, path, **body):
        return self.post(path, **body).raise_for_status()

    def see(self):
        return self.get().raise_for_status().json()

    def join(self, **body):
        return self.http.post(f"{self.path}/pupils", json=body)

    def admit(self, count=1, **body):
        joined = [self.join(**body).raise_for_status().json() for _pupil in range(count)]
        return [Pupil(self.http, self.code, each["token"]) for each in joined]


def shared_tables(pupils, other_than=()):
    """Each with the tokens of all these pupils that sit at it."""
    tables = {}
    for pupil in pupils:
        table = pupil.table(
            next((old.code for old in other_than if pupil.token in old.tokens.values()), None)
        )
        tables.setdefault(table.code, table).tokens |= table.tokens
    return list(tables.values())
