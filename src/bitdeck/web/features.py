"""The routes that one device needs. Those for printing come on top, and on a server those for classes."""

from bitdeck.web.challenge import comparing, receiving, sending
from bitdeck.web.collect import class_round, pupils
from bitdeck.web.collect import routes as collect
from bitdeck.web.common import routes as common
from bitdeck.web.editor import routes as editor
from bitdeck.web.exercise import routes as exercise
from bitdeck.web.guide import routes as guide
from bitdeck.web.home import routes as home
from bitdeck.web.homework import api as homework_api
from bitdeck.web.homework import pages as homework_pages
from bitdeck.web.records import replay, review
from bitdeck.web.rules import routes as rules
from bitdeck.web.setup import routes as setup
from bitdeck.web.tables import api as tables_api
from bitdeck.web.tables import deals_api, seats_api
from bitdeck.web.tables import pages as tables_pages
from bitdeck.web.tables import tutor_api as tables_tutor_api
from bitdeck.web.tutor import api as tutor_api
from bitdeck.web.tutor import dailies
from bitdeck.web.tutor import pages as tutor_pages

# Routes are tried in this order, and moves come most often.
MODULES = [tables_api, common, home, rules, setup, replay, review, guide, exercise]
MODULES += [seats_api, deals_api, tables_tutor_api, tables_pages, tutor_api, tutor_pages, dailies]
MODULES += [homework_api, homework_pages, pupils, collect, class_round, editor]
MODULES += [sending, receiving, comparing]
ROUTES = [route for module in MODULES for route in module.routes]
